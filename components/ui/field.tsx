"use client";

import { clsx } from "clsx";
import { createContext, type ReactNode, use, useId } from "react";

interface ControlProps {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const ControlContext = createContext<ControlProps>({});

/** The props that tie a control to the label, hint and error of the `Field` around it. */
export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx("min-w-0 space-y-1.5", className)}>
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      <ControlContext value={{ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined }}>
        {children}
      </ControlContext>
      {noteId && (
        <p id={noteId} aria-live="polite" className={clsx("text-xs", error ? "text-danger" : "text-muted")}>
          {error || hint}
        </p>
      )}
    </div>
  );
}
