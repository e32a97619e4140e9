package yarnlab.conformance.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/**
 * Plays NodeManagers, AMs and clients against ResourceManagers in other processes, by Hadoop's RPC and REST alone.
 * It reads one line with a list of plans, and writes two: the time of each plan's 0 s, then each plan's outcome.
 */
public final class Driver {
  static final ObjectMapper JSON = new ObjectMapper();
  static final ExecutorService THREADS = Executors.newCachedThreadPool();

  private Driver() {}

  public static void main(String[] args) {
    try {
      play();
      // Hadoop's RPC threads would keep the JVM alive.
      Runtime.getRuntime().halt(0);
    } catch (Exception e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void play() throws Exception {
    String line = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
    List<Run> runs = new ArrayList<>();
    declareResources(JSON.readTree(line));
    for (Plan plan : JSON.readValue(line, Plan[].class)) {
      runs.add(new Run(plan));
    }
    // No clock starts before every ResourceManager has loaded its classes.
    sideBySide(runs, run -> run::prepare);
    print(runs.stream().map(Run::startClock).toList());
    print(sideBySide(runs, run -> run::play));
  }

  /** Hadoop has one list of resources for the whole JVM. A ResourceManager skips those that it does not know. */
  private static void declareResources(JsonNode plans) {
    Set<String> names = new TreeSet<>();
    plans.findValues("resources").forEach(resources -> resources.fieldNames().forEachRemaining(names::add));
    Configuration conf = new Configuration(false);
    conf.set(YarnConfiguration.RESOURCE_TYPES, String.join(",", names));
    ResourceUtils.resetResourceTypes(conf);
  }

  private static <T> List<T> sideBySide(List<Run> runs, Function<Run, Callable<T>> work) throws Exception {
    List<T> results = new ArrayList<>();
    for (Future<T> result : THREADS.invokeAll(runs.stream().map(work).toList())) {
      results.add(result.get());
    }
    return results;
  }

  private static void print(Object value) throws Exception {
    System.out.write(JSON.writeValueAsBytes(value));
    System.out.println();
  }
}
