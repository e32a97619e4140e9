package yarnlab.conformance.live;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.DataInputByteBuffer;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.ContainerManagementProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainerRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StartContainersResponse;
import org.apache.hadoop.yarn.api.protocolrecords.StopContainersRequest;
import org.apache.hadoop.yarn.api.protocolrecords.StopContainersResponse;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.ipc.YarnRPC;
import org.apache.hadoop.yarn.security.ContainerTokenIdentifier;
import org.apache.hadoop.yarn.server.utils.BuilderUtils;

/** The port on which the ResourceManager starts and stops AMs. All nodes of a run share it. */
final class Launcher {
  private final Run run;

  private Launcher(Run run) {
    this.run = run;
  }

  /** Starts to listen on loopback, and returns the port. */
  static int listen(Run run) {
    Launcher launcher = new Launcher(run);
    // A proxy, since the protocol's other methods differ between releases.
    InvocationHandler handler = (proxy, method, args) -> switch (method.getName()) {
      case "startContainers" -> launcher.start((StartContainersRequest) args[0]);
      case "stopContainers" -> launcher.stop((StopContainersRequest) args[0]);
      default -> throw new UnsupportedOperationException(method.getName());
    };
    Object protocol = Proxy.newProxyInstance(Launcher.class.getClassLoader(), new Class<?>[] {ContainerManagementProtocol.class}, handler);
    Server server = YarnRPC.create(run.conf)
        .getServer(ContainerManagementProtocol.class, protocol, new InetSocketAddress("127.0.0.1", 0), run.conf, null, 2);
    server.start();
    return server.getPort();
  }

  private StartContainersResponse start(StartContainersRequest requests) throws IOException {
    List<ContainerId> started = new ArrayList<>();
    for (StartContainerRequest request : requests.getStartContainerRequests()) {
      ContainerTokenIdentifier token = BuilderUtils.newContainerTokenIdentifier(request.getContainerToken());
      ContainerId container = token.getContainerID();
      DataInputByteBuffer bytes = new DataInputByteBuffer();
      bytes.reset(request.getContainerLaunchContext().getTokens());
      Credentials credentials = new Credentials();
      credentials.readTokenStorageStream(bytes);

      NodeManager node = run.nodes.get(token.getNmHostAddress().split(":")[0]);
      if (node == null) {
        throw new IOException("the node has left");
      }
      node.start(container, token.getResource(), Long.MAX_VALUE);
      Client client = run.clientsById.get(container.getApplicationAttemptId().getApplicationId());
      Master master = new Master(run, client, () -> node.end(container, ContainerExitStatus.SUCCESS));
      long firstCallMs = run.clock.at(token.getCreationTime()) + client.spec.startupMs();
      run.spawn(() -> master.run(credentials, firstCallMs));
      started.add(container);
    }
    return StartContainersResponse.newInstance(Map.of(), started, Map.of());
  }

  private StopContainersResponse stop(StopContainersRequest request) {
    for (ContainerId container : request.getContainerIds()) {
      run.nodes.values().forEach(node -> node.end(container, ContainerExitStatus.KILLED_BY_APPMASTER));
    }
    return StopContainersResponse.newInstance(request.getContainerIds(), Map.of());
  }
}
