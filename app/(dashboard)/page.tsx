import { redirect } from "next/navigation";
import { currentSession } from "../session";

export default async function Page(): Promise<never> {
  redirect((await currentSession()).actor.role === "manager" ? "/employees" : "/delegation");
}
