import { Scan, ZoomIn, ZoomOut } from "lucide-preact";
import type { Zoom } from "../app/viewport";
import { IconButton } from "./IconButton";

interface Props {
  zoom: Zoom;
  idle?: boolean;
  /** Added to the buttons' names. The keys act only on the picture that has none. */
  of?: string;
}

export function ZoomButtons({ zoom: { viewport, narrowest, zoomBy, fit }, idle, of }: Props) {
  const { width } = viewport.value;
  const named = (label: string, keys: string) => (of ? { label: `${label}: ${of}` } : { label, keys });
  return (
    <>
      <IconButton
        icon={ZoomIn}
        {...named("Zoom in", "+")}
        idle={idle || width === narrowest}
        onClick={() => zoomBy(2)}
      />
      <IconButton
        icon={ZoomOut}
        {...named("Zoom out", "−")}
        idle={idle || width === 1}
        onClick={() => zoomBy(1 / 2)}
      />
      <IconButton icon={Scan} {...named("Fit", "0")} idle={idle || width === 1} onClick={fit} />
    </>
  );
}
