from tock_client.cli import main

main()
