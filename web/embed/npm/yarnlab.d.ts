/** Memory is in MB. */
export interface Resource {
  memory: number;
  vcores: number;
  /** Further resources by name, such as yarn.io/gpu. One that is at 0 is left out. */
  resources?: Record<string, number>;
}

/** A refusal or a warning. Lines and columns count from 1; 0 means that it has no place in the text. */
export interface Problem {
  line: number;
  column: number;
  message: string;
  severity: "error" | "warning";
}

/** What `yarnlab run FILE --json` prints. It has further fields than these. */
export interface Report {
  yarnlab: 1;
  hadoop: string;
  title?: string;
  source: "qdata" | "mock" | "capacityScheduler" | "allocations";
  patches: Record<string, boolean>;
  intervalMs: number;
  settled: boolean;
  warnings: { line: number; column: number; message: string; kind: string }[];
  steps: Step[];
  [field: string]: unknown;
}

export interface Step {
  timeMs: number;
  cluster: { total: Resource; used: Resource; amUsed: Resource; [field: string]: unknown };
  queues: Queue[];
  apps: App[];
  decisions: Decision[];
  [field: string]: unknown;
}

export interface Queue {
  path: string;
  /** Absent in the default partition. */
  partition?: string;
  used: Resource;
  pending: Resource;
  amUsed: Resource;
  /** On leaves. */
  amLimit?: Resource;
  /** Capacity Scheduler. */
  guaranteed?: Resource;
  ideal?: Resource;
  toBePreempted?: Resource;
  untouchableExtra?: Resource;
  preemptableExtra?: Resource;
  preemptionDisabled?: boolean;
  intraQueuePreemptionDisabled?: boolean;
  /** Fair Scheduler. */
  fairShare?: Resource;
  steadyFairShare?: Resource;
  [field: string]: unknown;
}

export interface App {
  name: string;
  queue: string;
  state: "ACCEPTED" | "RUNNING" | "FINISHED" | "REJECTED";
  /** Live containers, the AM included. */
  containers: number;
  /** Running totals since 0 s. */
  marked: number;
  killed: number;
  reservationsDropped: number;
  blockedBy?:
    | "max-running-apps"
    | "cluster-am-share"
    | "queue-am-share"
    | "user-am-share"
    | "label"
    | "queue-max"
    | "user-limit"
    | "no-room"
    | "heartbeat";
  [field: string]: unknown;
}

export interface Decision {
  /** A stable code. */
  reason: string;
  /** The decision as a sentence. */
  text: string;
  [field: string]: unknown;
}

/** The detail of the `yarnlab-result` event. */
export interface YarnLabResult {
  /** False if the scenario was refused or could not be loaded; `problems` then says why. */
  ok: boolean;
  title: string;
  /** The run's outcome in a sentence. */
  finding: string;
  /** How many steps the run has. */
  steps: number;
  problems: Problem[];
}

/** The attributes of `<yarn-lab>`. Changing one other than `theme` or `loading` starts the embed over. */
export interface YarnLabAttributes {
  /** The name of one of the playground's examples. */
  example?: string;
  /** The address of a scenario. */
  src?: string;
  /** The address of a file that `yarnlab frames` wrote. It holds markup, so trust it as you would a script. */
  frames?: string;
  /** A share link, or its fragment. */
  link?: string;
  /** Names separated by spaces or commas. The default is "finding chart time". */
  panes?: string;
  /** A time such as "15s", or a step's index. */
  step?: string;
  /** A patch to flip, or KEY=VALUE, shown against the scenario as it is written. */
  compare?: string;
  /** What to explain, such as "app:appC" or "queue:root.queueA". */
  select?: string;
  /** Present: the editor is open from the start. */
  edit?: string;
  /** Left out: as the page around it. */
  theme?: "light" | "dark";
  /** "eager" starts it without waiting to be scrolled to. */
  loading?: "lazy" | "eager";
}

export interface YarnLabElement extends HTMLElement {
  /** Shows this scenario in place of the element's own. */
  load(text: string): Promise<void>;
  /** Starts now, or starts over, without waiting to be scrolled to. */
  start(): Promise<void>;
}

declare global {
  var yarnlab: {
    /** Runs anything that `yarnlab run` takes. A refusal is an Error with `problems: Problem[]`. */
    run(text: string): Promise<Report>;
  };

  interface HTMLElementTagNameMap {
    "yarn-lab": YarnLabElement;
  }

  interface GlobalEventHandlersEventMap {
    /** Bubbles from a `<yarn-lab>` after each run. */
    "yarnlab-result": CustomEvent<YarnLabResult>;
  }
}
