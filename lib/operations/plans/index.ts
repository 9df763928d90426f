export { cancelPlan, createPlan, getPlan, listPlans } from "./plans";
