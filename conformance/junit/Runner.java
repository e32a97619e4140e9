package org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;

/** Runs the exported method of each class in Exported, but none that it inherits, and prints a line for each. */
public final class Runner {
  public static void main(String[] args) throws ClassNotFoundException {
    PrintStream out = System.out;
    // Hadoop's classes print seeds and log every container.
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    LogManager.getLoggerRepository().setThreshold(Level.OFF);
    for (int i = 0; i < Integer.parseInt(args[0]); i++) {
      Class<?> exported = Class.forName(Runner.class.getPackageName() + ".Exported$Case" + i);
      for (Method method : exported.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class)) {
          out.println(outcome(exported, method));
        }
      }
    }
  }

  private static String outcome(Class<?> exported, Method method) {
    Result result = new JUnitCore().run(Request.method(exported, method.getName()));
    if (result.getIgnoreCount() > 0) {
      return "ignored " + method.getAnnotation(Ignore.class).value();
    }
    if (result.wasSuccessful()) {
      return "passed";
    }
    Throwable cause = result.getFailures().get(0).getException();
    return "failed " + (cause + " at " + cause.getStackTrace()[0]).replaceAll("\\s+", " ");
  }
}
