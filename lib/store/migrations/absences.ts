export const absences = ``;
