/** Unfolds the number of tasks, the warm-up, the replications and the seed. */
export const openRunSettings = (page) => page.getByRole("button", { name: /^\d+ tasks$/ }).click();
