// Scenarios that several specs share.
import { readFileSync } from "node:fs";
import { inRepository } from "./browsers.js";

/** The first example: appC is asked for 5 containers. */
export const BORROWING = readFileSync(inRepository("scenarios/borrowing.yaml"), "utf8");

/** The same with no allowance, so that nothing is preempted. */
export const NO_PREEMPTION = BORROWING.replace("per_round: 0.2", "per_round: 0");

/** queueA wants 10; queueC is asked for them. */
export const MATRIX = `yarnlab: 1
title: Three queues
defaults: tests
qdata: |
  100  40  40  20  # abs
  100 100 100 100
  100   0  60  40  # a comment to keep
   10  10   0   0
    0   0   0   0
    3   1   1   1
   -1   1   1   1
    3   0   0   0
`;

export const ALLOCATIONS = `<allocations>
  <queue name="etl">
    <maxAMShare>0.2</maxAMShare>
  </queue>
</allocations>
`;

/** The queue's AM limit admits one of the two AMs. */
export const FAIR = `yarnlab: 1
title: One queue
allocations: |
${ALLOCATIONS.replace(/^(?=.)/gm, "  ")}nodes:
  - {count: 1, memory: 8192, vcores: 20}
apps:
  - {name: one, queue: etl, am: {memory: 1024}, tasks: [{count: 2, memory: 1024}]}
  - {name: two, queue: etl, am: {memory: 1024}, tasks: [{count: 2, memory: 1024}]}
until: 5s
`;
