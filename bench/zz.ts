// @ts-nocheck
import { readFileSync } from "node:fs";
import { call } from "@/lib/core/operation";
import * as ops from "@/lib/operations";
import { adminContext, agentActor, managerOf } from "@/tests/support/context";
const dir = readFileSync("/tmp/lists-home", "utf8").trim();
const c = adminContext(dir);
const one = async (q) => (c.instance.store.statement(q).get([]) as any);
const rule = (await one("select id from autopilot_rules")).id, sch = (await one("select id from schedules")).id;
const Q: any = { listWork: [{}, {state:"done,failed"},{state:"refused"},{state:"interrupted"},{state:"queued,running,pending"},{source:"a2a"},{source:"bus",state:"failed"},{agent:"agent-0"},{agent:"agent-7",state:"failed"},{source_id:rule},{source_id:sch,state:"refused"},{before:400000},{before:30},{limit:200}],
 listTasks: [{}, {status:"todo"},{status:"blocked"},{status:"in_progress"},{assigned_to:""},{assigned_to:"agent-1"},{before:300000,status:"todo"}],
 listPlans: [{}, {state:"running"},{state:"done,stopped"},{state:"cancelled"}], listSchedules:[{}], listGrants:[{}, {state:"active"},{state:"expiring"},{state:"ended"},{agent:"agent-1"},{delegate:"agent-7",state:"ended"}], listRequests:[{}], listAutopilotRules:[{}]};
const actors: any = { admin: c.actor, m0: {...managerOf("agent-0"), id:"account-0"}, m1: managerOf("agent-1"), m2: managerOf("agent-2"), m7: managerOf("agent-7"), m40: managerOf("agent-40"), m900: managerOf("agent-900"), a0: agentActor("agent-0"), a1: agentActor("agent-1"), a900: agentActor("agent-900") };
console.log("".padEnd(60), Object.keys(actors).map(k=>k.padStart(6)).join(""));
for (const [name, inputs] of Object.entries<any>(Q)) if (name.match(process.argv[2] ?? "")) for (const input of inputs) { let line = (name+JSON.stringify(input)).slice(0,59).padEnd(61);
 for (const actor of Object.values<any>(actors)) { if (!ops[name].roles.includes(actor.role)) { line += "     -"; continue; } let best = 1e9;
  for (let i=0;i<2;i++){ const t=process.cpuUsage(); await call(ops[name], {...c, actor}, input); const d=process.cpuUsage(t); best=Math.min(best,(d.user+d.system)/1000);} line += best.toFixed(0).padStart(6);} console.log(line);}
