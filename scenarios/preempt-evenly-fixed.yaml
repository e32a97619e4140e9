yarnlab: 1
title: The apps of a queue take turns to pay
about: >-
  queueA must give up 16 containers. With preempt_evenly, a proposal that no Hadoop release has, its two apps take
  turns and are asked for 8 each. The figures need balancing on, as it always was when this was proposed.
charts: [apps]
defaults: tests
qdata: |
  //  /    A    B    C    D
  { 100,  10,  40,  20,  30 },  // abs
  { 100, 100, 100, 100, 100 },  // maxCap
  { 100,  30,  60,  10,   0 },  // used
  {  45,  20,   5,  20,   0 },  // pending
  {   0,   0,   0,   0,   0 },  // reserved
  {   4,   2,   1,   1,   0 },  // apps: appA and appB share queueA
  {  -1,   1,   1,   1,   1 },  // req granularity
  {   4,   0,   0,   0,   0 },  // subqueues
conf:
  yarn.resourcemanager.monitor.capacity.preemption.preempt_evenly: true
  # Today's Hadoop gives these figures only with balancing on. Turn it off to see 5 and 5.
  yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true
expect:
  - at: 0s
    queues: {root.queueA: {toBePreempted: {memory: 16}}}
    apps: {appA: {marked: 8}, appB: {marked: 8}}
