package tidemark.flink.harness;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;
import org.apache.flink.runtime.rpc.pekko.PekkoRpcSystem;

/**
 * Takes Flink's RPC system from the class path. The stock loader unpacks 24 MB at each start, into a class loader
 * whose classes the JVM cannot archive.
 */
public final class ClassPathRpc implements RpcSystemLoader {
    @Override
    public int getLoadPriority() {
        return -1;
    }

    @Override
    public RpcSystem loadRpcSystem(Configuration configuration) {
        return new PekkoRpcSystem();
    }
}
