import { Binary } from "lucide-preact";
import { isBinary } from "../../app/cursor";
import { IconButton } from "../../widgets/IconButton";

export function NotationSwitch() {
  const toggle = () => {
    isBinary.value = !isBinary.value;
  };
  return <IconButton icon={Binary} label="Binary addresses" pressed={isBinary.value} onClick={toggle} />;
}
