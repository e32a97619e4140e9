yarnlab: 1
title: A parent passes up what can be preempted
about: >-
  queueH waits, and its parent queueF is under its guarantee. queueB now passes up its children's preemptable extra,
  so all 16 of queueA's extra is preemptable, and the room comes from queueC, which borrowed it.
charts: [queues]
defaults: tests
patches:
  YARN-3885: true
qdata: |
  # queueA holds B and E, and B holds C and D. queueF holds G and H.
  //  /    A    B    C    D    E    F    G    H
  { 128,  64,  48,  24,  24,  16,  64,  16,  48 },  // abs
  { 128, 128, 128, 128, 128, 128, 128, 128, 128 },  // maxCap
  { 128,  80,  64,  40,  24,  16,  48,  48,   0 },  // used
  {  16,   0,   0,   0,   0,   0,  16,   0,  16 },  // pending
  {   0,   0,   0,   0,   0,   0,   0,   0,   0 },  // reserved
  {   5,   3,   2,   1,   1,   1,   2,   1,   1 },  // apps
  {  -1,  -1,  -1,   1,   1,   1,  -1,   1,   1 },  // req granularity
  {   2,   2,   2,   0,   0,   0,   2,   0,   0 },  // subqueues
expect:
  - at: 0s
    queues:
      root.queueA: {untouchableExtra: {memory: 0}, preemptableExtra: {memory: 16}}
    apps: {appA: {marked: 16}, appD: {marked: 0}}
