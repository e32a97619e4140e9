lesson: 1
title: User limits
scenario: |
  yarnlab: 1
  title: User limits
  charts: [users, apps]
  pace: heartbeat
  capacityScheduler: |
    <configuration>
      <property>
        <name>yarn.scheduler.capacity.root.lab.user-limit-factor</name>
        <value>1</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.lab.minimum-user-limit-percent</name>
        <value>100</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.queues</name>
        <value>lab,prod</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.lab.capacity</name>
        <value>25</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.prod.capacity</name>
        <value>75</value>
      </property>
    </configuration>
  nodes:
    - {count: 4, memory: 10240, vcores: 10}
  apps:
    - {name: train, queue: lab, user: alice, tasks: [{count: 50, memory: 1024}]}
  until: 15s
steps:
  - text: >
      The queue lab is [guaranteed] {queue.guaranteed:root.lab} and may grow to {queue.max:root.lab}. The rest of the
      cluster is idle.

      Yet alice's app stops at {app.used:train}, with {app.waiting:train} containers still waiting.
    charts: [queues, apps]
    at: 15s
  - text: >
      Each user has a [user limit] within a queue. It is never more than the guarantee times `user-limit-factor`, which is 1
      by default: {user.limit:root.lab/alice} for alice.

      Hadoop tests the limit before it adds a container, so she ends one container above it.
    at: 15s
    select: app.blockedBy:train
    expect: [{at: 15s, apps: {train: {containers: 11, blockedBy: user-limit}}}]
  - text: With a factor of 4, alice can use {app.used:train}, the whole cluster.
    edit: [&factor {from: "<value>1</value>", to: "<value>4</value>"}]
    at: 15s
    compare: true
    expect: [{at: 15s, apps: {train: {containers: 40}}}]
question:
  text: The factor stays at 4. bob submits the same job to lab 2 s after alice, while most of the cluster is still free. What does he get?
  edit: [*factor]
  at: 15s
  choices: ["Half of the cluster", "The queue's guarantee", "Nothing"]
  answer: 3
  reveal:
    text: >
      A queue serves its apps in order of arrival, and nothing stops alice before {app.used:train}.
      `minimum-user-limit-percent` is 100 by default, which means that one user may have it all, whoever else waits.
    edit: &both
      - *factor
      - {from: "until: 15s", to: "  - {name: tune, queue: lab, user: bob, submit: 2s, tasks: [{count: 50, memory: 1024}]}\nuntil: 15s"}
    at: 15s
    expect: [{at: 15s, apps: {tune: {containers: 0}}}]
challenge:
  text: Make alice and bob share.
  edit: *both
  at: 15s
  pane: xml
  goals:
    - text: Each has at least 19 containers
      expect: [{at: 15s, apps: {train: {containers: {min: 19}}, tune: {containers: {min: 19}}}}]
  mayChange: [minimum-user-limit-percent]
  hint: The limit is the queue divided by its active users, but never less than the minimum percent.
  solution: [{from: "<value>100</value>", to: "<value>50</value>"}]
