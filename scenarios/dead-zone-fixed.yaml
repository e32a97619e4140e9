yarnlab: 1
title: Balancing shares the idle room 50/50
about: >-
  With balancing on, the policy also shares what is spare in proportion to the guarantees. queueB loses 10
  containers, and both queues end at 50.
charts: [queues]
qdata: |
  //  /    A    B    C
  { 100,  30,  30,  40 },  // abs
  { 100, 100, 100, 100 },  // maxCap
  { 100,  30,  70,   0 },  // used
  {  80,  40,  40,   0 },  // pending
  {   0,   0,   0,   0 },  // reserved
  {   2,   1,   1,   0 },  // apps
  {  -1,   2,   2,   2 },  // req granularity
  {   3,   0,   0,   0 },  // subqueues
conf:
  yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true
  # Balancing waits 5 minutes by default, but a mark lapses after 30 s, so it would never kill.
  yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: 15000
  # So that it settles in a few waves.
  yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
until: 45s
expect:
  - at: 45s
    queues:
      root.queueA: {used: {memory: 50}}
      root.queueB: {used: {memory: 50}}
    apps: {appB: {marked: 10, killed: 10}}
