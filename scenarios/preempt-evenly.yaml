yarnlab: 1
title: The newest app pays for the whole queue
about: >-
  queueA must give up 16 containers. Hadoop empties the newest app first, so appB is asked for all 15 of its own and
  appA for 1. The figures need balancing on, as it always was when preempt_evenly was proposed.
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
  yarn.resourcemanager.monitor.capacity.preemption.preempt_evenly: false
  # Today's Hadoop gives these figures only with balancing on. Turn it off to see 0 and 10.
  yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true
expect:
  - at: 0s
    queues: {root.queueA: {toBePreempted: {memory: 16}}}
    apps: {appA: {marked: 1}, appB: {marked: 15}}
