import type { Offer } from "../app/core";
import { snapshot } from "../app/cursor";
import { setOption } from "../app/options";
import { Menu } from "./Menu";
import { Swatch } from "./TaskName";

/** A menu for one of the ways of showing that the view offers. */
export function OfferMenu({ label, option, offer }: { label: string; option: string; offer: Offer }) {
  return (
    <Menu
      label={label}
      value={offer.chosen}
      options={offer.values}
      onPick={(id: string) => setOption(option, id)}
    />
  );
}

/** What the colours stand for, where that is not the tasks' names. */
export function Legend() {
  const { colours, legend = [] } = snapshot.value ?? {};
  return !colours || legend.length === 0 ? null : (
    <ul class="colours" aria-label="Legend">
      <li>Colour by {colours.values.find(([id]) => id === colours.chosen)?.[1]}:</li>
      {legend.map(([name, colour]) => (
        <li key={name}>
          <Swatch colour={colour} />
          {name}
        </li>
      ))}
    </ul>
  );
}
