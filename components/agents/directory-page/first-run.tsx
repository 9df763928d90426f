"use client";

import { Network, Plus, Users, Waypoints } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useT } from "@/components/ui/language";
import { text } from "./text";

const LESSONS = [
  { icon: Network, ...text.lessons.line },
  { icon: Users, ...text.lessons.department },
  { icon: Waypoints, ...text.lessons.pair },
];

/** What an empty home shows: how Orgate decides, and the ways to begin. */
export function FirstRun(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [sampling, setSampling] = useState(false);
  return (
    <Card className="space-y-7 bg-canvas! px-5 py-10 sm:px-10">
      <div className="text-center">
        <h2 className="text-lg font-semibold tracking-tight">{t(text.welcome)}</h2>
        <p className="mt-1 text-muted">{t(text.welcomeBody)}</p>
      </div>
      <ul className="mx-auto grid max-w-3xl gap-3 md:grid-cols-3">
        {LESSONS.map(({ icon: Icon, title, body }) => (
          <li key={title.en} className="rounded-lg border bg-surface p-4">
            <Icon className="mb-3 size-5 text-accent" />
            <p className="font-medium">{t(title)}</p>
            <p className="mt-0.5 text-muted">{t(body)}</p>
          </li>
        ))}
      </ul>
      {isAdmin && (
        <div className="flex flex-wrap justify-center gap-2">
          <ButtonLink href="/employees/new" variant="primary" icon={Plus}>
            {t(text.addFirst)}
          </ButtonLink>
          <Button onClick={() => setSampling(true)}>{t(text.loadSample)}</Button>
          <ButtonLink href="/import">{t(text.importInstead)}</ButtonLink>
        </div>
      )}
      {sampling && (
        <ReviewDialog
          title={t(text.loadSample)}
          description={t(text.sampleHint)}
          request={{ operation: "loadSample", input: {} }}
          onClose={() => setSampling(false)}
        />
      )}
    </Card>
  );
}
