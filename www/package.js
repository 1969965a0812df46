import { readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";

const files = ["index.html", "LICENCES.md"].map((name) => [name, readFileSync(`../dist/${name}`)]);
writeFileSync("../dist/schedlab.zip", zipSync(Object.fromEntries(files)));
