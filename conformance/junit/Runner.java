package org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;

/** Runs the exported method of each class that is named, but none that it inherits, and prints a line for each. */
public final class Runner {
  public static void main(String[] args) throws ClassNotFoundException {
    PrintStream out = System.out;
    // Hadoop's classes print seeds and log every container.
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    LogManager.getLoggerRepository().setThreshold(Level.OFF);
    for (String name : args) {
      Class<?> exported = Class.forName(name);
      for (Method method : exported.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class)) {
          out.println(outcome(exported, method));
        }
      }
    }
    // A ResourceManager leaves threads behind.
    System.exit(0);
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
    StackTraceElement place = Arrays.stream(cause.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith(exported.getName())).findFirst().orElse(null);
    Throwable root = ExceptionUtils.getRootCause(cause);
    return "failed " + (root + " at " + place).replaceAll("\\s+", " ");
  }
}
