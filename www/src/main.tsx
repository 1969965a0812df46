import { render } from "preact";
import { followAddress } from "./app/address";
import { listenForKeys } from "./app/keys";
import { solveOnChange } from "./app/solving";
import { Page } from "./Page";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/grid.css";
import "./styles/picture.css";
import "./styles/reasons.css";
import "./styles/graph.css";
import "./styles/cube.css";
import "./styles/balance.css";

await followAddress();
await solveOnChange();
listenForKeys();
render(<Page />, document.getElementById("app") ?? document.body);
