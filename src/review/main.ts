process.on('disconnect', () => process.exit());
