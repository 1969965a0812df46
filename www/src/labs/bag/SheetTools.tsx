import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Ban, Plus, Trash2 } from "lucide-preact";
import { focusGrid } from "../../widgets/grid/Grid";
import {
  addMachine,
  addTask,
  clearBlock,
  machineSwap,
  moveMachine,
  moveTask,
  removeMachines,
  removeTasks,
  selectedMachines,
  selectedTasks,
  taskSwap,
} from "../../widgets/grid/selection";
import { IconButton } from "../../widgets/IconButton";

function thenType(add: () => void) {
  return () => {
    add();
    focusGrid();
  };
}

export function SheetTools() {
  const [tasks, machines] = [selectedTasks.value, selectedMachines.value];
  return (
    <div class="sheet-tools">
      <button type="button" id="after-sheet" aria-label="Add task" onClick={thenType(addTask)}>
        <Plus /> Task
      </button>
      <IconButton
        icon={ArrowUp}
        label="Move task up"
        keys="Alt+↑"
        idle={!taskSwap(-1)}
        onClick={() => moveTask(-1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Move task down"
        keys="Alt+↓"
        idle={!taskSwap(1)}
        onClick={() => moveTask(1)}
      />
      <IconButton icon={Trash2} label="Remove task" idle={!tasks} onClick={removeTasks} />
      <IconButton
        icon={Ban}
        label="Cannot run here"
        keys="Delete"
        idle={!tasks || !machines}
        onClick={clearBlock}
      />
      <button type="button" aria-label="Add machine" onClick={thenType(addMachine)}>
        <Plus /> Machine
      </button>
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
    </div>
  );
}
