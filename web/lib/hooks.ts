import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Task<Value> {
  readonly value?: Value;
  readonly error?: string;
  readonly busy: boolean;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Work that a person starts. Starting it again, or leaving the view, abandons the run before. */
export function useAction<Value>(): Task<Value> & { run(work: (signal: AbortSignal) => Promise<Value>): void } {
  const [task, setTask] = useState<Task<Value>>({ busy: false });
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...task,
    run(work) {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setTask(({ value }) => ({ value, busy: true }));
      work(signal).then(
        (value) => signal.aborted || setTask({ value, busy: false }),
        (error) => signal.aborted || setTask({ error: messageOf(error), busy: false }),
      );
    },
  };
}

/** Loads again when an input changes, and keeps the last value meanwhile. */
export function useLoad<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: readonly unknown[]): Task<Value> {
  const { run, ...task } = useAction<Value>();
  useLayoutEffect(() => run(load), inputs);
  return task;
}

/** The value of `read`, kept current through one of the window's events. */
export function useWindowValue<Value>(event: string, read: () => Value): Value {
  const [value, setValue] = useState(read);
  useLayoutEffect(() => {
    const update = (): void => setValue(read());
    addEventListener(event, update);
    return () => removeEventListener(event, update);
  }, [event, read]);
  return value;
}
