<!-- RocksDB for the archive: x86-64 and 64-bit ARM only, like DuckDB. Its other processors would add 39 MB. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>rocksdb</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.rocksdb:rocksdbjni</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>%regex[.*(linux32|ppc64le|s390x|riscv64).*]</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
