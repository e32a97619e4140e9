lesson: 1
title: App priorities
scenario: |
  yarnlab: 1
  title: App priorities
  charts: [apps]
  pace: heartbeat
  conf:
    yarn.scheduler.fair.preemption: true
    yarnlab.fair.priority-weight: false
  allocations: |
    <allocations>
      <queue name="etl"><schedulingPolicy>fair</schedulingPolicy></queue>
      <queue name="reports"/>
      <defaultFairSharePreemptionTimeout>5</defaultFairSharePreemptionTimeout>
      <defaultFairSharePreemptionThreshold>1.0</defaultFairSharePreemptionThreshold>
    </allocations>
  nodes:
    - {count: 4, memory: 6144, vcores: 6}
  apps:
    - {name: cleanup, queue: etl, priority: 0, tasks: [{count: 12, memory: 1024}]}
    - {name: billing, queue: etl, priority: 1, submit: 2s, tasks: [{count: 12, memory: 1024}]}
    - {name: daily, queue: reports, submit: 10s, tasks: [{count: 12, memory: 1024}]}
  until: 40s
steps:
  - text: >
      Two apps share etl, with {app.containers:billing} containers each. billing has the higher priority.
      Then daily arrives in the other queue, and is [starved].
    at: 11s
    expect: [{at: 11s, apps: {cleanup: {containers: 12}, billing: {containers: 12}, daily: {waiting: 12}}}]
  - text: >
      The Fair Scheduler ignores priority when it preempts. billing loses {app.killed:billing} containers, as many as cleanup.

      YARN-2099 discussed several cures. None was merged, but you can try each [proposal] here.
    at: 40s
    expect: [{at: 40s, apps: {billing: {killed: 6}, cleanup: {killed: 6}}}]
question:
  text: One proposal is a `priority` policy, which serves a queue's highest app first. With it, what is left of cleanup?
  at: 40s
  choices: ["Nothing", "A little less than before", "The same as before"]
  answer: 1
  reveal:
    text: >
      billing needs all of etl's {queue.fairShare:root.etl}, so cleanup's share is nothing, and it loses all
      {app.killed:cleanup} containers. Strict priority can starve an app for ever.
    edit: [{from: ">fair<", to: ">priority<"}]
    compare: true
    at: 40s
    expect: [{at: 40s, apps: {cleanup: {containers: 0}, billing: {killed: 0}}}]
challenge:
  text: >
    A gentler proposal, `yarnlab.fair.priority-weight`, keeps the `fair` policy and weighs each app by its priority plus one.
    Use it to favour billing without starving cleanup.
  at: 40s
  pane: text
  goals:
    - text: billing keeps at least 9 containers
      expect: [{at: 40s, apps: {billing: {containers: {min: 9}}}}]
    - text: cleanup keeps at least 2
      expect: [{at: 40s, apps: {cleanup: {containers: {min: 2}}}}]
  mayChange: [priority-weight, priority]
  hint: Turn the weighting on, then raise billing's priority until it weighs three times as much as cleanup.
  solution: [{from: "weight: false", to: "weight: true"}, {from: "priority: 1", to: "priority: 2"}]
