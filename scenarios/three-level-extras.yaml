yarnlab: 1
title: A parent's extra is not the sum of its children's
about: >-
  The test that came with YARN-3885. queueE is 10 over its guarantee, but its grandparent queueA is only 9 over, so 9
  is what queueA can give. It is 9 and not 10 because usage then passed through a float; turn YARN-3849 on to see 10.
charts: [queues]
defaults: tests
patches:
  YARN-3849: false
qdata: |
  # queueA holds B and C, and C holds D and E. queueF holds G and H; queueI holds J and K.
  //  /    A    B    C    D    E    F    G    H    I    J    K
  { 400, 200,  60, 140, 100,  40, 100,  70,  30, 100,  10,  90 },  // abs
  { 400, 400, 400, 400, 400, 400, 400, 400, 400, 400, 400, 400 },  // maxCap
  { 400, 210,  60, 150, 100,  50, 100,  50,  50,  90,  10,  80 },  // used
  {  10,   0,   0,   0,   0,   0,   0,   0,   0,  10,   0,  10 },  // pending
  {   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0 },  // reserved
  {   7,   3,   1,   2,   1,   1,   2,   1,   1,   2,   1,   1 },  // apps
  {  -1,  -1,   1,  -1,   1,   1,  -1,   1,   1,  -1,   1,   1 },  // req granularity
  {   3,   2,   0,   2,   0,   0,   2,   0,   0,   2,   0,   0 },  // subqueues
expect:
  - at: 0s
    queues:
      root.queueA: {untouchableExtra: {memory: 0}, preemptableExtra: {memory: 9}}
      root.queueA.queueC.queueE: {preemptableExtra: {memory: 10}}
    apps: {appC: {marked: 9}}
