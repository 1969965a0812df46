import { options, setOption } from "../../app/options";
import { Switch } from "../../widgets/Dropdown";

export function NotationSwitch() {
  const isBinary = options.value.addresses !== "decimal";
  const toggle = () => setOption("addresses", isBinary ? "decimal" : "binary");
  return <Switch label="Binary addresses" isOn={isBinary} onClick={toggle} />;
}
