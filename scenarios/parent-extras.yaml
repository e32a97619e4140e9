yarnlab: 1
title: A deep branch hides what it has borrowed
about: >-
  queueH waits, and its parent queueF is under its guarantee, so the room should come from queueC in the other branch.
  But queueB passes up no preemptable extra, so all 16 of queueA's extra looks untouchable, and queueG pays instead.
charts: [queues]
defaults: tests
patches:
  YARN-3885: false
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
      root.queueA: {untouchableExtra: {memory: 16}, preemptableExtra: {memory: 0}}
    apps: {appA: {marked: 0}, appD: {marked: 16}}
