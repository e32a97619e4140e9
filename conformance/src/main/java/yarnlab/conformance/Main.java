package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** Reads one scenario in JSON from each line of standard input, and writes Hadoop's answer on a line of its own. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = questions.readLine()) != null; ) {
      answers.println(mapper.writeValueAsString(answer(new Scenario(mapper.readTree(line)))));
    }
    // Hadoop leaves threads behind.
    System.exit(0);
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
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      answer.json.put("failed", trace.toString());
    }
    return answer.json;
  }

  private static Judge judgeOf(JsonNode scenario) throws ReflectiveOperationException {
    String name = scenario.has("allocations") ? "fair.FairJudge"
        : scenario.has("capacityScheduler") ? "capacity.CapacityJudge" : "policy.PolicyJudge";
    return (Judge) Class.forName("yarnlab.conformance." + name).getConstructor().newInstance();
  }
}
