apiVersion: v1
kind: List
items:
  - kind: ConfigMap
    metadata:
      name: site
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"data":{"yarn-site.xml":"<configuration><property><name>yarn.nodemanager.resource.memory-mb</name><value>1</value></property></configuration>"}}
    data:
      hdfs-site.xml: "<configuration/>"
      yarn-site.xml: "<configuration>\n  <property><name>yarn.nodemanager.resource.memory-mb</name><value>10240</value></property>\n</configuration>\n"
---
kind: ConfigMap
data:
  capacity-scheduler.xml: |
    <?xml version="1.0"?>
    <configuration>
      <property><name>yarn.scheduler.capacity.root.queues</name><value>etl,adhoc</value></property>
      <property><name>yarn.scheduler.capacity.root.etl.capacity</name><value>70</value></property>
      <property><name>yarn.scheduler.capacity.root.adhoc.capacity</name><value>30</value></property>
    </configuration>
