<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>master</value></property>
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>16384</value></property>
  <property><name>yarn.nodemanager.resource.cpu-vcores</name><value>16</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>2048</value></property>
</configuration>
