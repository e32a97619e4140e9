package yarnlab.conformance.policy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.TempSchedulerNode;

/**
 * Pins the order that the preemption policy leaves to chance. The policy walks hash sets, some of them keyed by object
 * identity, so two runs of Hadoop can answer a tie differently. This loads its classes with the insertion-ordered
 * subclasses of those collections, which is one of the orders that they allow; no instruction changes.
 * With -Dyarnlab.hashOrder=true the classes load as published.
 */
public final class FileOrder {
  /** Each comes before those that use it, since defining a class may load the ones that it names. */
  private static final List<String> CLASSES = List.of("CapacitySchedulerPreemptionUtils",
      "PreemptableResourceCalculator", "FifoCandidatesSelector", "ProportionalCapacityPreemptionPolicy");
  private static final Map<String, String> ORDERED =
      Map.of("java/util/HashMap", "java/util/LinkedHashMap", "java/util/HashSet", "java/util/LinkedHashSet");
  private static final int UTF8 = 1;
  private static boolean installed;

  private FileOrder() {}

  /** Must run before the policy's classes are first used. */
  public static synchronized void install() {
    if (installed || Boolean.getBoolean("yarnlab.hashOrder")) {
      return;
    }
    installed = true;
    try {
      MethodHandles.Lookup policyPackage = MethodHandles.privateLookupIn(TempSchedulerNode.class, MethodHandles.lookup());
      for (String name : CLASSES) {
        try (InputStream classFile = TempSchedulerNode.class.getResourceAsStream(name + ".class")) {
          policyPackage.defineClass(withOrderedCollections(classFile.readAllBytes()));
        }
      }
    } catch (IOException | IllegalAccessException e) {
      throw new IllegalStateException("cannot pin the policy's order", e);
    }
  }

  /** Renames the two collection classes in a class file's constant pool (JVM specification, section 4.4). */
  private static byte[] withOrderedCollections(byte[] classFile) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(in.readLong()); // magic number and version
    int slots = in.readUnsignedShort();
    out.writeShort(slots);
    for (int slot = 1; slot < slots; slot++) {
      int tag = in.readUnsignedByte();
      out.writeByte(tag);
      if (tag == UTF8) {
        String text = in.readUTF();
        out.writeUTF(ORDERED.getOrDefault(text, text));
        continue;
      }
      int size = constantSize(tag);
      out.write(in.readNBytes(size));
      if (size == Long.BYTES) {
        slot++; // a long or a double fills two slots
      }
    }
    in.transferTo(out);
    return bytes.toByteArray();
  }

  private static int constantSize(int tag) {
    return switch (tag) {
      case 5, 6 -> 8;
      case 7, 8, 16, 19, 20 -> 2;
      case 15 -> 3;
      default -> 4;
    };
  }
}
