import { Binary } from "lucide-preact";
import { options, setOption } from "../../app/cursor";
import { IconButton } from "../../widgets/IconButton";

export function NotationSwitch() {
  const isBinary = options.value.addresses !== "decimal";
  const toggle = () => setOption("addresses", isBinary ? "decimal" : "binary");
  return <IconButton icon={Binary} label="Binary addresses" pressed={isBinary} onClick={toggle} />;
}
