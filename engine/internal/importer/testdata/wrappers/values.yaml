image: {repository: hadoop, tag: 3.4.2}
resourceManager:
  conf:
    yarnSite:
      yarn.nodemanager.resource.memory-mb: 10240
      yarn.nodemanager.log-dirs: "{{ logs }}/apps"
    capacityScheduler:
      yarn.scheduler.capacity.root.queues: [etl, adhoc]
      yarn.scheduler.capacity.root.etl.capacity: 70
      yarn.scheduler.capacity.root.adhoc.capacity: "30"
