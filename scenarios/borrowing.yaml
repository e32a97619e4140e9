yarnlab: 1
title: Borrow idle room, then give it back
about: >-
  While queueA was idle, queueB and queueC borrowed its room. Now it wants that back and the cluster is full.
  Play on: the borrowers are asked to give up containers, lose them 15 s later, and queueA grows to its guarantee.
charts: [cluster, queues]
qdata: |
  //  /    A    B    C
  { 100,  50,  30,  20 },  // abs: the guarantee
  { 100, 100, 100, 100 },  // maxCap
  { 100,  10,  52,  38 },  // used
  {  40,  40,   0,   0 },  // pending
  {   0,   0,   0,   0 },  // reserved
  {   4,   1,   2,   1 },  // apps
  {  -1,   2,   2,   2 },  // req granularity: the size of a container
  {   3,   0,   0,   0 },  // subqueues
conf:
  # Hadoop's defaults, 0.1 and 0.2, reclaim the same room in many small waves.
  yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 0.2
  yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
until: 45s
expect:
  - at: 0s
    queues: {root.queueA: {ideal: {memory: 50}}}
    apps: {appC: {marked: 5}, appD: {marked: 5}}
  - at: 15s
    apps: {appC: {killed: 5}, appD: {killed: 5}}
  - at: 36s
    queues: {root.queueA: {used: {memory: 50}}}
