<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tidemark</groupId>
    <artifactId>tidemark</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tidemark-shared</artifactId>
  <description>What every side shares, and the simulator. No engine.</description>

  <dependencies>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.3.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../data</directory>
        <targetPath>tidemark/simulator</targetPath>
        <includes>
          <include>zones.csv</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
