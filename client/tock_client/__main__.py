from tock_client.launch.cli import main

main()
