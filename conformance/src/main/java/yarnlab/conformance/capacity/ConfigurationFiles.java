package yarnlab.conformance.capacity;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import yarnlab.conformance.Scenario;

/** What a scenario has the ResourceManager read at one moment. */
record ConfigurationFiles(Scenario scenario, Map<String, String> conf, String queueFile) {
  Configuration configuration() {
    Configuration file = new Configuration(false);
    file.addResource(new ByteArrayInputStream(queueFile.getBytes(StandardCharsets.UTF_8)));
    Configuration all = new Configuration(false);
    scenario.defaults().forEach(all::set);
    file.forEach(property -> all.set(property.getKey(), property.getValue()));
    conf.forEach(all::set);
    all.setBoolean(YarnConfiguration.NODE_LABELS_ENABLED, true);
    all.setBoolean(YarnConfiguration.AM_SCHEDULING_NODE_BLACKLISTING_ENABLED, false);
    // Heartbeats drive the allocation; 3.5 would use threads of its own.
    all.setBoolean(CapacitySchedulerConfiguration.SCHEDULE_ASYNCHRONOUSLY_ENABLE, false);
    // The ResourceManager has been up long enough to know its largest node.
    all.setLong(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, -1);
    Monitor.takeOver(all);
    return all;
  }
}
