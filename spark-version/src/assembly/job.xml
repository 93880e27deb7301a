<!-- The jar for a cluster: our classes, and what Spark does not bring. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>job</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>module-info.class</exclude>
        </excludes>
      </unpackOptions>
      <includes>
        <include>tidemark:*</include>
        <include>de.siegmar:fastcsv</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
