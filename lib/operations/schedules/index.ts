export { createSchedule, deleteSchedule, listSchedules, previewSchedule, updateSchedule } from "./schedules";
