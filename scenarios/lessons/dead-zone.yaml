lesson: 1
title: The dead zone
scenario: |
  yarnlab: 1
  title: The dead zone
  charts: [queues, apps]
  defaults: tests
  conf:
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.1
  qdata: |
    //  /    A    B    C
    { 100,  50,  30,  20 },  // abs
    { 100, 100, 100, 100 },  // maxCap
    { 100,  46,  33,  21 },  // used
    {  10,  10,   0,   0 },  // pending
    {   0,   0,   0,   0 },  // reserved
    {   3,   1,   1,   1 },  // apps
    {  -1,   1,   1,   1 },  // req granularity
    {   3,   0,   0,   0 },  // subqueues
steps:
  - text: >
      queueA has {queue.used:root.queueA} of the {queue.guaranteed:root.queueA} that it is [guaranteed], and wants more.
      queueB holds {queue.toBePreempted:root.queueB} above its [ideal].

      Yet no container is [marked].
    expect: [{at: 0s, apps: {appB: {marked: 0}, appC: {marked: 0}}}]
  - text: >
      Killing work to mend a small imbalance costs more than it gains. So each queue has a [dead zone] above its
      guarantee, set by `max_ignored_over_capacity`: here 0.1, a tenth.

      queueB's {queue.used:root.queueB} lies inside it. The *Why* panel has the sum.
    select: queue.toBePreempted:root.queueB
question:
  text: queueB grows to 34 MB, just past the end of its dead zone. How many of its 1 MB containers are marked?
  choices: ["None", "1, which brings it back into the dead zone", "4, which brings it down to its ideal"]
  answer: 3
  reveal:
    text: >
      The dead zone is a trigger, not a target. Once queueB is past it, the whole excess of
      {queue.toBePreempted:root.queueB} counts. queueC is still inside its own.
    charts: [apps, queues]
    edit: [{from: "{ 100,  46,  33,  21 }", to: "{ 100,  45,  34,  21 }"}]
    expect: [{at: 0s, apps: {appB: {marked: 4}, appC: {marked: 0}}}]
challenge:
  text: queueB is back at {queue.used:root.queueB}. Find a dead zone that catches it, and still forgives queueC.
  charts: [apps, queues]
  pane: settings
  goals:
    - text: appB has containers marked
      expect: [{at: 0s, apps: {appB: {marked: {min: 1}}}}]
    - text: appC has none
      expect: [{at: 0s, apps: {appC: {marked: 0}}}]
  mayChange: [max_ignored_over_capacity]
  hint: >
    queueC is {queue.preemptableExtra:root.queueC} over a guarantee of {queue.guaranteed:root.queueC}, and queueB
    {queue.preemptableExtra:root.queueB} over {queue.guaranteed:root.queueB}. Pick a fraction between the two.
  solution: [{from: "capacity: 0.1", to: "capacity: 0.06"}]
