<?xml version="1.0"?>
<!-- The metrics are off, since their web server would listen on every interface. -->
<configuration>
  <property><name>yarn.sls.metrics.switch</name><value>false</value></property>
  <property><name>yarn.sls.am.type.mapreduce</name><value>org.apache.hadoop.yarn.sls.appmaster.MRAMSimulator</value></property>
  <property><name>yarn.resourcemanager.scheduler.class</name><value>org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler</value></property>
  <!-- The simulator starts a whole ResourceManager, which is to listen on loopback only. -->
  <property><name>yarn.resourcemanager.address</name><value>127.0.0.1:0</value></property>
  <property><name>yarn.resourcemanager.scheduler.address</name><value>127.0.0.1:0</value></property>
  <property><name>yarn.resourcemanager.resource-tracker.address</name><value>127.0.0.1:0</value></property>
  <property><name>yarn.resourcemanager.admin.address</name><value>127.0.0.1:0</value></property>
  <property><name>yarn.resourcemanager.webapp.address</name><value>127.0.0.1:0</value></property>
  <property><name>yarn.resourcemanager.hostname</name><value>127.0.0.1</value></property>
</configuration>
