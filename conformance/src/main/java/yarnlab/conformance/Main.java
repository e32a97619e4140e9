package yarnlab.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.yarn.util.YarnVersionInfo;
import yarnlab.conformance.capacity.CapacityJudge;
import yarnlab.conformance.fair.FairJudge;
import yarnlab.conformance.policy.PolicyJudge;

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
      answer.json.put("failed", ExceptionUtils.getStackTrace(failure));
    }
    return answer.json;
  }

  private static Judge judgeOf(JsonNode scenario) {
    return scenario.has("allocations") ? new FairJudge()
        : scenario.has("capacityScheduler") ? new CapacityJudge() : new PolicyJudge();
  }
}
