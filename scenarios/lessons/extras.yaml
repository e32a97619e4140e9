lesson: 1
title: Hierarchy and extras
scenario: |
  yarnlab: 1
  title: Hierarchy and extras
  charts: [queues]
  defaults: tests
  conf:
    yarn.scheduler.capacity.root.queueA.queueB.disable_preemption: false
  qdata: |
    //  /    A    B    C    D
    { 100,  50,  25,  25,  50 },  // abs
    { 100, 100, 100, 100, 100 },  // maxCap
    { 100,  80,  45,  35,  20 },  // used
    {  30,   0,   0,   0,  30 },  // pending
    {   0,   0,   0,   0,   0 },  // reserved
    {   3,   2,   1,   1,   1 },  // apps
    {  -1,  -1,   1,   1,   1 },  // req granularity
    {   2,   2,   0,   0,   0 },  // subqueues
steps:
  - text: >
      Queues form a tree. queueA is a parent, and divides its {queue.guaranteed:root.queueA} between queueB and queueC.
      Apps run only in a [leaf].

      Shares are worked out from the top: first queueA against queueD, then queueB against queueC.
  - text: >
      What a queue holds above its guarantee is its extra. All of queueA's {queue.preemptableExtra:root.queueA} is
      [preemptable], so queueD can have its full {queue.ideal:root.queueD}.
    phase: extras
  - text: >
      Now queueB has `disable_preemption` set. Its extra of {queue.untouchableExtra:root.queueA.queueB} is
      [untouchable], and drawn cross-hatched.

      The parent can give up only what its children can: {queue.preemptableExtra:root.queueA}.
      So queueD's ideal falls to {queue.ideal:root.queueD}, below its guarantee.
    edit: [{from: "disable_preemption: false", to: "disable_preemption: true"}]
question:
  text: The flag is set on the parent queueA instead, and on neither child. Who loses containers?
  choices: ["Both children: the flag counts only on a leaf", "Only queueC", "Nobody"]
  answer: 3
  reveal:
    text: >
      Children inherit the flag. All of queueA's {queue.untouchableExtra:root.queueA} is untouchable, and queueD
      stays at {queue.ideal:root.queueD}.
    edit: &parent [{from: "queueA.queueB.disable_preemption: false", to: "queueA.disable_preemption: true"}]
    select: queue.preemptionDisabled:root.queueA.queueC
    expect: [{at: 0s, apps: {appA: {marked: 0}, appB: {marked: 0}}}]
challenge:
  text: The flag on queueA must stay. Add a line under `conf` so that queueD gets something back.
  edit: *parent
  pane: text
  goals:
    - text: queueD's ideal share is at least 40 MB
      expect: [{at: 0s, queues: {root.queueD: {ideal: {memory: {min: 40}}}}}]
    - text: queueC's app, appB, loses nothing
      expect: [{at: 0s, apps: {appB: {marked: 0}}}]
  mayChange: [queueB.disable_preemption, queueC.disable_preemption]
  hint: A child can override what it inherits. Copy the line, add the child's name to the path, and make it false.
  solution:
    - from: "disable_preemption: true"
      to: "disable_preemption: true\n  yarn.scheduler.capacity.root.queueA.queueB.disable_preemption: false"
