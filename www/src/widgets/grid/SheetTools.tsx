import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Ban, Plus, Trash2 } from "lucide-preact";
import { table } from "../../app/problem";
import { IconButton } from "../IconButton";
import { focusGrid } from "./Grid";
import {
  addMachine,
  addTask,
  clearBlock,
  hasSelection,
  machineSwap,
  moveMachine,
  moveTask,
  removeMachines,
  removeTasks,
  selectedMachines,
  selectedTasks,
  taskSwap,
} from "./selection";

function thenType(add: () => void) {
  return () => {
    add();
    focusGrid();
  };
}

export function SheetTools() {
  const { noun } = table.value.about;
  const hasMachines = table.value.shape.machines > 0;
  return (
    <div class="sheet-tools">
      <button type="button" id="after-sheet" aria-label={`Add ${noun}`} onClick={thenType(addTask)}>
        <Plus /> {noun.charAt(0).toUpperCase() + noun.slice(1)}
      </button>
      {hasMachines && (
        <button type="button" aria-label="Add machine" onClick={thenType(addMachine)}>
          <Plus /> Machine
        </button>
      )}
      <div class="buttons selection-tools">
        {hasSelection.value && <TaskTools noun={noun} />}
        {hasSelection.value && hasMachines && <MachineTools />}
      </div>
    </div>
  );
}

function TaskTools({ noun }: { noun: string }) {
  return (
    <>
      <IconButton
        icon={ArrowUp}
        label={`Move ${noun} up`}
        keys="Alt+↑"
        idle={!taskSwap(-1)}
        onClick={() => moveTask(-1)}
      />
      <IconButton
        icon={ArrowDown}
        label={`Move ${noun} down`}
        keys="Alt+↓"
        idle={!taskSwap(1)}
        onClick={() => moveTask(1)}
      />
      <IconButton icon={Trash2} label={`Remove ${noun}`} idle={!selectedTasks.value} onClick={removeTasks} />
    </>
  );
}

function MachineTools() {
  const machines = selectedMachines.value;
  return (
    <>
      <IconButton
        icon={Ban}
        label="Cannot run here"
        keys="Delete"
        idle={!selectedTasks.value || !machines}
        onClick={clearBlock}
      />
      <IconButton
        icon={ArrowLeft}
        label="Move machine left"
        keys="Alt+←"
        idle={!machineSwap(-1)}
        onClick={() => moveMachine(-1)}
      />
      <IconButton
        icon={ArrowRight}
        label="Move machine right"
        keys="Alt+→"
        idle={!machineSwap(1)}
        onClick={() => moveMachine(1)}
      />
      <IconButton icon={Trash2} label="Remove machine" idle={!machines} onClick={removeMachines} />
    </>
  );
}
