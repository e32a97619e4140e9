/**
 * The judge of matrices and mocks. Its stubs extend Hadoop's classes and override only the getters that the policy
 * calls. They are made without running a constructor, since each of those needs a running ResourceManager.
 */
package yarnlab.conformance.policy;
