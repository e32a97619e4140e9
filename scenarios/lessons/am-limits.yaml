lesson: 1
title: The limit on application masters
scenario: |
  yarnlab: 1
  title: The limit on application masters
  charts: [am, apps]
  pace: heartbeat
  capacityScheduler: |
    <configuration>
      <property>
        <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
        <value>0.1</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.queues</name>
        <value>jobs</value>
      </property>
      <property>
        <name>yarn.scheduler.capacity.root.jobs.capacity</name>
        <value>100</value>
      </property>
    </configuration>
  nodes:
    - {count: 4, memory: 10240, vcores: 10}
  apps:
    - name: job
      count: 5
      queue: jobs
      am: {memory: 2048, vcores: 1}
      tasks:
        - {count: 4, memory: 1024, vcores: 1}
  until: 12s
steps:
  - text: >
      This is a real `capacity-scheduler.xml`, with nodes and apps. Each app first needs one container for its [AM],
      drawn as a ring, which then asks for the tasks. Here a node hands out one container at each heartbeat,
      once a second.

      By {time} nothing more is handed out. The cluster uses only {cluster.used:} of {cluster.total:}, yet job-3 is [ACCEPTED] and does not start.
    charts: [apps, am]
    at: 12s
    expect: [{at: 12s, apps: {job-3: {state: ACCEPTED}}}]
  - text: >
      If AMs filled the cluster, none could get a task. So `maximum-am-resource-percent` gives each queue an
      [AM limit]: here {queue.amLimit:root.jobs}.

      The running AMs hold {queue.amUsed:root.jobs}. Under *AM share*, the next one would cross the line.
    at: 12s
  - text: >
      On a real cluster, all that you see is an app that stays ACCEPTED, and a diagnostic on its page.
      The *Why* panel shows the same diagnostic, and the setting behind it.
    at: 12s
    select: app.blockedBy:job-3
question:
  text: Every AM now asks for 8192 MB, which is more than the whole limit. How many apps run?
  at: 12s
  choices: ["None", "One", "Two, as before"]
  answer: 2
  reveal:
    text: >
      The Capacity Scheduler always lets a queue start its first AM, even at {queue.amUsed:root.jobs} against a limit of
      {queue.amLimit:root.jobs}. A queue that runs just one app at a time is the classic sign of this limit.
    edit: [{from: "am: {memory: 2048", to: "am: {memory: 8192"}]
    at: 12s
    expect: [{at: 12s, apps: {job-1: {state: RUNNING}, job-2: {state: ACCEPTED}}}]
challenge:
  text: Get all the jobs running, and keep most of the cluster for tasks.
  at: 12s
  pane: xml
  goals:
    - text: job-5 runs
      expect: [{at: 12s, apps: {job-5: {state: RUNNING}}}]
    - text: The AM limit is at most 12288 MB
      expect: [{at: 12s, queues: {root.jobs: {amLimit: {memory: {max: 12288}}}}}]
  mayChange: [maximum-am-resource-percent]
  hint: Add up the AMs, and divide by the cluster's {cluster.total:}. Despite its name, the setting is a fraction.
  solution: [{from: "<value>0.1</value>", to: "<value>0.25</value>"}]
