/** Which of its optional columns the table of jobs shows. */
import { computed } from "@preact/signals";
import { table } from "../../app/problem";

/** These are a job's name, its arrival, its time and its priority. */
const WITHOUT_SIZES = 4;
const ALL_COLUMNS = 6;

export const showsSizes = computed(() => table.value.shape.columns > WITHOUT_SIZES);
export const showsPriorities = computed(() => !showsSizes.value || table.value.shape.columns === ALL_COLUMNS);
