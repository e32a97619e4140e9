yarnlab: 1
title: One queue opts out of intra-queue preemption
about: >-
  In each of two queues an important app waits behind a lesser one that fills it. etl has turned intra-queue
  preemption off, so only adhoc's app1 is asked for 10 containers.
charts: [apps]
defaults: tests
patches:
  YARN-7813: true
mock:
  labels: =100,true
  nodes: n1= res=100
  # name(label=[guaranteed max used pending])
  queues: |
    root(=[100 100 100 40]);
    -adhoc(=[50 100 50 20]);
    -etl(=[50 100 50 20]);
  # queue (priority,size,host,label,containers,reserved,pending)
  apps: |
    adhoc (1,1,n1,,50,false,0);
    adhoc (2,1,n1,,0,false,20);
    etl   (1,1,n1,,50,false,0);
    etl   (2,1,n1,,0,false,20);
conf:
  yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
  yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first
  yarn.scheduler.capacity.root.etl.intra-queue-preemption.disable_preemption: true
expect:
  - at: 0s
    queues: {root.etl: {intraQueuePreemptionDisabled: true, preemptionDisabled: false}}
    apps: {app1: {marked: 10}, app3: {marked: 0}}
