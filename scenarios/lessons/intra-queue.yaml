lesson: 1
title: Preemption inside a queue
scenario: |
  yarnlab: 1
  title: Preemption inside a queue
  charts: [apps]
  pace: heartbeat
  conf:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.cluster.max-application-priority: 10
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: false
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy: priority_first
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1.0
  capacityScheduler: |
    <configuration>
      <property>
        <name>yarn.scheduler.capacity.root.etl.intra-queue-preemption.disable_preemption</name>
        <value>false</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.queues</name>
        <value>etl,adhoc,idle</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.etl.capacity</name>
        <value>25</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
        <value>25</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.idle.capacity</name>
        <value>50</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.user-limit-factor</name>
        <value>4</value>
      </property>
    </configuration>
  nodes:
    - {count: 5, memory: 8192, vcores: 8}
  apps:
    - {name: nightly, queue: etl, priority: 1, tasks: [{count: 20, memory: 1024}]}
    - {name: explore, queue: adhoc, priority: 1, tasks: [{count: 20, memory: 1024}]}
    - {name: backfill, queue: etl, priority: 5, submit: 14s, tasks: [{count: 2, memory: 1024}]}
    - {name: urgent, queue: adhoc, priority: 5, submit: 14s, tasks: [{count: 2, memory: 1024}]}
  until: 39s
steps:
  - text: >
      Two busy queues fill the cluster, with {queue.used:root.etl} each. In each, an app of higher priority has
      arrived too late, and at {time} it still has nothing.

      Preemption is on, but it only moves room between queues, and these two are even.
    at: 39s
    expect: [{at: 39s, apps: {urgent: {containers: 0}, backfill: {containers: 0}}}]
  - text: >
      [Intra-queue preemption] is a switch of its own. With it on, {app.marked:explore} of explore's containers are
      [marked] in the first round after urgent arrives, and urgent has {app.containers:urgent at 39s} in the end.

      The same happens in etl. It takes the order policy `priority_first`: by default, a user within their [user limit] loses nothing.
    edit: [&intra {from: "preemption.enabled: false", to: "preemption.enabled: true"}]
    at: 15s
    expect: [{at: 39s, apps: {backfill: {containers: 2}}}]
question:
  text: >
    Someone sets the plain `disable_preemption` on adhoc, to protect it from other queues. Does urgent still get its
    containers?
  edit: [*intra]
  at: 15s
  choices: ["Yes: the two kinds of preemption are separate", "No: that flag turns both kinds off"]
  answer: 2
  reveal:
    text: >
      Intra-queue preemption works only where preemption between queues does. The queue's details show both flags,
      and where each comes from.
    edit: [*intra, {from: "conf:\n", to: "conf:\n  yarn.scheduler.capacity.root.adhoc.disable_preemption: true\n"}]
    at: 39s
    select: queue.intraQueuePreemptionDisabled:root.adhoc
    expect: [{at: 39s, apps: {urgent: {containers: 0}}}]
challenge:
  text: nightly cannot bear to lose work. Protect it from its own queue, and from nothing else.
  edit: [*intra]
  at: 39s
  pane: xml
  goals:
    - text: nightly loses no container
      expect: [{at: 39s, apps: {nightly: {killed: 0}}}]
    - text: urgent still gets its 2 containers
      expect: [{at: 39s, apps: {urgent: {containers: 2}}}]
    - text: Other queues can still preempt etl
      expect: [{at: 39s, queues: {root.etl: {preemptionDisabled: false}}}]
  mayChange: [disable_preemption, intra-queue-preemption]
  hint: YARN-7813 gave each queue its own switch, `intra-queue-preemption.disable_preemption`.
  solution: [{from: "<value>false</value>", to: "<value>true</value>"}]
