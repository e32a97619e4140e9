package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.yarn.util.YarnVersionInfo;
import yarnlab.conformance.capacity.CapacityJudge;
import yarnlab.conformance.fair.FairJudge;
import yarnlab.conformance.policy.PolicyJudge;

/** Reads one scenario in JSON from each line of standard input, and writes Hadoop's answer on a line of its own. */
public final class Main {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  /** Holds a copy of Hadoop's classes, and of the judge's, for each set of further resources. */
  private static final Map<Map<String, String>, ClassLoader> LOADERS = new HashMap<>();

  private Main() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = questions.readLine()) != null; ) {
      Scenario scenario = new Scenario(MAPPER.readTree(line));
      Map<String, String> types = ResourceTypes.of(scenario);
      answers.println(types.isEmpty() ? MAPPER.writeValueAsString(answer(scenario)) : answerInOwnCopy(types, line));
    }
    // Hadoop leaves threads behind.
    System.exit(0);
  }

  private static Object answerInOwnCopy(Map<String, String> types, String line) throws IOException, ReflectiveOperationException {
    if (!LOADERS.containsKey(types)) {
      List<URL> classPath = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        classPath.add(new File(entry).toURI().toURL());
      }
      LOADERS.put(types, new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
    }
    ClassLoader loader = LOADERS.get(types);
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return loader.loadClass(Main.class.getName()).getMethod("answerWithTypes", String.class).invoke(null, line);
    } finally {
      Thread.currentThread().setContextClassLoader(Main.class.getClassLoader());
    }
  }

  /** Answers a scenario that has further resources, in a copy of the classes that knows no others. */
  public static String answerWithTypes(String line) throws IOException {
    Scenario scenario = new Scenario(MAPPER.readTree(line));
    ResourceTypes.declare(scenario);
    return MAPPER.writeValueAsString(answer(scenario));
  }

  private static JsonNode answer(Scenario scenario) {
    Answer answer = new Answer();
    answer.json.put("hadoop", YarnVersionInfo.getVersion());
    if (scenario.proposal() != null) {
      return answer.json.put("unjudged", scenario.proposal());
    }
    try {
      judgeOf(scenario.json()).play(scenario, answer);
    } catch (Judge.Refusal refusal) {
      answer.json.put("refused", refusal.getMessage());
    } catch (Exception | LinkageError | AssertionError failure) {
      answer.json.put("failed", ExceptionUtils.getStackTrace(failure));
    }
    return answer.json;
  }

  private static Judge judgeOf(JsonNode scenario) {
    return scenario.has("allocations") ? new FairJudge()
        : scenario.has("capacityScheduler") ? new CapacityJudge() : new PolicyJudge();
  }
}
