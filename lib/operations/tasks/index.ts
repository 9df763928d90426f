export { createTask } from "./create-task";
export { getTask, listTasks } from "./read-tasks";
export { updateTask } from "./update-task";
