import { spawnSync } from 'node:child_process';
import which from 'which';

/** Debian's names. Chromium also brings the software adapter on which WebGPU is tested. */
const PACKAGES = ['chromium', 'libvulkan1', 'fonts-dejavu-core', 'zstd'];

/** Installs what the tests need on Debian. Elsewhere, a test that lacks something says what. */
export function ensureSystemPackages(): void {
  if (!which.sync('apt-get', { nothrow: true })) return;
  const hasOwnBrowser = process.env.CHROMIUM && process.env.WINNOW_TEST_VULKAN_ICD;
  const missing = PACKAGES.filter(
    (name) => !isInstalled(name) && !(name === 'chromium' && hasOwnBrowser),
  );
  // code-server is installed with Python, which may have come from elsewhere than apt.
  if (spawnSync('python3', ['-c', 'import ensurepip']).status !== 0) missing.push('python3-venv');
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(', ')} with apt-get.`);
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
  for (const args of [['update'], ['install', '--no-install-recommends', ...missing]]) {
    const [command, ...rest] = [
      ...asRoot,
      'env',
      'DEBIAN_FRONTEND=noninteractive',
      'apt-get',
      '-qq',
      ...args,
    ];
    const { status } = spawnSync(command, rest, { stdio: ['inherit', 'ignore', 'inherit'] });
    if (status !== 0)
      console.error(`apt-get ${args[0]} failed. Tests that need these packages will too.`);
  }
}

function isInstalled(name: string): boolean {
  const { stdout } = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name]);
  return String(stdout).startsWith('installed');
}
