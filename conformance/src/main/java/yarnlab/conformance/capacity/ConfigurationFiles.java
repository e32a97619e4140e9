package yarnlab.conformance.capacity;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import yarnlab.conformance.Scenario;

/** What a scenario has the ResourceManager read at one moment: yarn-site.xml, and apart from it the queue file. */
record ConfigurationFiles(Scenario scenario, Map<String, String> conf, String queueFile) {
  /** The ResourceManager's configuration. The scheduler lays the queue file over a copy of it. */
  Configuration site() {
    Configuration site = writtenSite();
    // Heartbeats drive the allocation, where Hadoop would use threads of its own.
    site.setBoolean(CapacitySchedulerConfiguration.SCHEDULE_ASYNCHRONOUSLY_ENABLE, false);
    return site;
  }

  /** Says that the release, with these files, would offer nodes from threads of its own. */
  boolean asynchronous() {
    return new CapacitySchedulerConfiguration(writtenSite()).getScheduleAynschronously();
  }

  private Configuration writtenSite() {
    Configuration written = new Configuration(false);
    scenario.defaults().forEach(written::set);
    conf.forEach(written::set);
    // A later resource overrides an earlier one, but nothing that was set.
    Configuration site = new Configuration(false);
    site.setClassLoader(new ConfigurationDirectory());
    site.addResource(written);
    conf.forEach((key, value) -> {
      if (key.startsWith(CapacitySchedulerConfiguration.PREFIX)) {
        site.set(key, value);
      }
    });
    site.setBoolean(YarnConfiguration.NODE_LABELS_ENABLED, true);
    site.setBoolean(YarnConfiguration.AM_SCHEDULING_NODE_BLACKLISTING_ENABLED, false);
    // The ResourceManager has been up long enough to know its largest node.
    site.setLong(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, -1);
    Monitor.takeOver(site);
    return site;
  }

  /** Both files, for finding the labels that they name. */
  Configuration merged() {
    return new CapacitySchedulerConfiguration(site());
  }

  /**
   * Puts the queue file on the class path, as a cluster's configuration directory does. LocalConfigurationProvider
   * finds it there, and so does the part of the scheduler that reads legacy-queue-mode without asking the provider.
   */
  private final class ConfigurationDirectory extends ClassLoader {
    ConfigurationDirectory() {
      super(ConfigurationFiles.class.getClassLoader());
    }

    @Override
    public URL getResource(String name) {
      if (!name.equals(YarnConfiguration.CS_CONFIGURATION_FILE)) {
        return super.getResource(name);
      }
      try {
        return new URL("scenario", "", -1, name, new QueueFileHandler());
      } catch (MalformedURLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class QueueFileHandler extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL url) {
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() {
          return new ByteArrayInputStream(queueFile.getBytes(StandardCharsets.UTF_8));
        }
      };
    }
  }
}
