x-hadoop: &hadoop
  image: apache/hadoop:3
  environment:
    - YARN_CONF_yarn_nodemanager_resource_memory___mb=10240
    - "CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.queues=etl,adhoc"
services:
  nodemanager: *hadoop
  resourcemanager:
    environment:
      CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.etl.capacity: 70
      CAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.adhoc.capacity: 30
