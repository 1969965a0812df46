import type { ComponentChildren, TargetedEvent } from "preact";

interface Props {
  onSubmit(event: TargetedEvent<HTMLFormElement>): void;
  children: ComponentChildren;
}

/** A frame without `allow-forms` has no submit event. So this hears the submit button's click, which Enter makes too. */
export function Form({ onSubmit, children }: Props) {
  const submit = (event: TargetedEvent<HTMLFormElement>) => {
    if (!(event.target instanceof Element && event.target.closest("[type=submit]"))) return;
    event.preventDefault();
    if (event.currentTarget.reportValidity()) onSubmit(event);
  };
  // biome-ignore lint/a11y/useKeyWithClickEvents: see above
  return <form onClick={submit}>{children}</form>;
}
